"""Building and trying the installers. build.py runs this in an environment that has the tools."""
