"""Every exchange, by topic. Importing this package registers them."""

from tavern.conversation.topics import (
    advice,
    comfort,
    curiosity,
    day,
    favours,
    goals,
    good_name,
    history,
    hospitality,
    invitations,
    lies,
    opinions,
    pantry,
    quarrels,
    rumours,
    secrets,
    standing,
    tellings,
)

# The order of the menus.
TOPICS = (
    hospitality,
    day,
    goals,
    opinions,
    history,
    rumours,
    tellings,
    secrets,
    lies,
    quarrels,
    advice,
    curiosity,
    comfort,
    standing,
    invitations,
    good_name,
    pantry,
    favours,
)
