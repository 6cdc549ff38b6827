"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # environment.py
    LINKED_ENVIRONMENT = "{folder} links to another folder. Remove the link first."
    NO_VENV = (
        "Python could not make an environment. On Debian or Ubuntu, run `sudo apt install "
        "python3-venv` and start again."
    )
    INSTALL_FAILED = (
        "The install failed, for the reason given above. Check the internet connection and the "
        "free disk space (about 1 GB is needed), and start again."
    )
    SETTING_UP = "Setting up. This needs the internet and takes a few minutes, once."
    WAITING = "Waiting for the set-up in another window to finish."

    # main.py
    CANNOT_SET_UP = (
        "Could not set up in {folder}: {cause}.\n"
        "Close other windows of the course, or move the folder to a place of your own, such as "
        "Documents, and start again."
    )
    STOPPED = "\nStopped. It is safe to start again."
