"""Every exchange, by topic. Importing this package registers them."""

from tavern.conversation.topics import (
    advice,
    comfort,
    day,
    goals,
    hospitality,
    invitations,
    lies,
    opinions,
    rumours,
    standing,
    tellings,
)

# The order of the menus.
TOPICS = (
    hospitality,
    day,
    goals,
    opinions,
    rumours,
    tellings,
    lies,
    advice,
    comfort,
    standing,
    invitations,
)
