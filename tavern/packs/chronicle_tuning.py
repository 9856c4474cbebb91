"""The numbers behind the dusk notes, the notebook and the epilogue."""

from worldsim.definitions.fields import Count, Model, Positive, Steps


class ChronicleTuning(Model):
    """`content/tuning.toml` says what each is. The defaults are for saves that have none."""

    sight: Count = 1
    earshot: Count = 2
    crowd: Steps = 3
    glimpses: Count = 2
    slight: Positive = 1
    memorable: Positive = 2.5
    momentous: Positive = 6
    own_doing: Positive = 4
    stale_days: Steps = 4
    happenings_kept: Steps = 250
    remarks_kept: Steps = 150
    nights_kept: Steps = 40
