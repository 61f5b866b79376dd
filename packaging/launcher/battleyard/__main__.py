import sys

from battleyard import main

sys.exit(main())
