"""The numbers behind what patrons bring up, and what they keep back."""

from worldsim.definitions.fields import Count, Id, Model, Share, Steps


class TalkTuning(Model):
    """Explained in content/talk.toml. With these defaults, patrons speak only when spoken to."""

    people_first: Count = 3
    opens_up: int | None = None
    volunteers_secret: int | None = None
    unasked: Count = 0
    recalling: Share = 0
    recalled_after: Steps = 2
    venting: Share = 0
    gossiping: Share = 0
    curiosity: Share = 0
    questions: tuple[Id, ...] = ()
    clears_name: int = 10
    candour: Count = 0
    marks: Share = 0
    asides: Share = 0
