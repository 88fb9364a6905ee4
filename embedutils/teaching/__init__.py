"""The instructor's side: setting up a course, releasing it, and nbgrader's plug-ins."""


class CourseError(ValueError):
    """Something in a course folder needs the instructor's attention."""
