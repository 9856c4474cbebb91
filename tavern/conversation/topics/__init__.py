"""Every exchange, by topic. Importing this package registers them."""

from tavern.conversation.topics import advice, comfort, day, goals, hospitality, opinions, tellings

# The order of the menus.
TOPICS = (hospitality, day, goals, opinions, tellings, advice, comfort)
