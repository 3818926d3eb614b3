import os

print(os.environ.get("COURSE_TOKEN"))
