"""The negative-sampling steps of skip-gram, CBOW and fastText.

Each takes the windows a block at a time, and a block shares one set of negatives. All three come
down to `block.learn`, and differ only in what its input vectors are. Matrices are `padded_zeros`
of which `dim` columns are in use, and the result is the total loss.
"""
