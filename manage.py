#!/usr/bin/env python3
import sys

if __name__ == "__main__":
    try:
        from thurnsite.cli import main
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. scripts/run installs it; then use .venv/bin/python manage.py.")
    main()
