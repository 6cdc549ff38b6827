"""What several test files share."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
