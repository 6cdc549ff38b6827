#!/bin/sh
# Double-click to open the course. macOS's own python3 is often too old, so look for a newer one.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" start.py --double-click "$@"
    fi
done
echo "kidsgames needs Python 3.11 or later."
echo "Install it from https://www.python.org/downloads/ and start again."
exit 1
