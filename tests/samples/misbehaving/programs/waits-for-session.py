import os
import subprocess

subprocess.Popen(["/bin/sleep", "{{target}}"], start_new_session=True)
os.wait()
