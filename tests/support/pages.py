"""Stand-ins for a page in a browser, which send wishes and keep what they are sent."""

import json


class WidgetPage:
    """Talks to a widget as Jupyter does, through its comm."""

    def __init__(self, widget):
        self.widget = widget

    @property
    def scene(self):
        return self.widget.get_state()["_scene"]

    def wish(self, do, **details):
        content = {"do": do, "tick": self.scene["tick"], **details}
        data = {"method": "custom", "content": content}
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": []})

    def play(self, turns=10**6):
        """Always make the last move on offer, until so many turns have begun, or the end."""
        while (scene := self.scene)["waiting"] != "over" and scene["turns"] < turns:
            assert scene["message"] == ""
            if scene["waiting"] == "move":
                self.wish("move", move=scene["moves"][-1]["move"])
            else:
                self.wish({"automatic": "continue", "handover": "handover"}[scene["waiting"]])

    def position(self):
        """What a saved game must bring back."""
        names = [player["name"] for player in self.widget.get_state()["_stage"]["players"]]
        hands = json.loads(json.dumps([player["hand"] for player in self.scene["players"]]))
        squares, turns = list(self.scene["squares"]), self.scene["turns"]
        return {"names": names, "squares": squares, "hands": hands, "turns": turns}
