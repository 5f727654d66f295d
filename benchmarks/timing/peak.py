"""`peak.py COMMAND...` prints the command's peak resident memory, in MiB.

A child's peak starts from its parent's, so this parent is kept far smaller than what it measures.
"""

import resource
import subprocess
import sys

if __name__ == "__main__":
    subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(peak / (2**20 if sys.platform == "darwin" else 2**10))
