"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    CANNOT_RUN = "Notebooks cannot be run on this computer: {cause}."
    NO_KERNEL = "its kernel would not start"
