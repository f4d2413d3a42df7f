"""`python -m tingpai`, the same as the `tingpai` command."""

from tingpai.cli import main

if __name__ == "__main__":
    main()
