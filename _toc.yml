format: jb-book
root: book/preface
parts:
  - caption: Before you start
    chapters:
      - file: book/notation
  - caption: Counting
    numbered: 2
    chapters:
      - file: book/01-one-hot
      - file: book/02-cooccurrence
      - file: book/03-ppmi
      - file: book/04-svd
  - caption: Reference
    chapters:
      - file: book/glossary
      - file: book/bibliography
  - caption: Manual
    chapters:
      - file: docs/students
      - file: docs/instructors
      - file: docs/library
      - file: docs/vector-files
      - file: docs/speed
      - file: docs/data
      - file: docs/api
      - file: docs/contributing
