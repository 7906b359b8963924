"""What moderators are told about the daily post and about cancelling a challenge."""

from render.language import Phrase, Plural, Sense

DAILY = Phrase("Set up the daily post and this server's midnight, or see how they are set")
CHANNEL = Phrase("Where to post. Choosing one turns the post on")
ZONE = Phrase("Whose midnight ends the day. Type a large city near you")
SUITS = Phrase("The mode that the post features and /daily opens")
ROLE = Phrase("A role to mention in each post")
LANGUAGE = Phrase("The language of the daily post and of challenges")
POST = Phrase("Turn the daily post on or off")

IS_ON = Phrase("**The daily post is on** in {channel}. The next is due {when}.")
IS_OFF = Phrase("**The daily post is off.** To turn it on, give /moderate daily a channel.")
WENT_OFF = Phrase(
    "**The daily post has turned itself off.** {why} /moderate daily turns it on again."
)
THE_DAY = Phrase("The day ends at midnight in {zone}.")
FEATURED = Phrase("Featured mode: {mode}. A day that has had its post keeps its mode.")
MENTIONS = Phrase("Each post mentions {role}.")
IN_LANGUAGE = Phrase("Language of posts: {language}.")
TURN_OFF = Sense("button", "Turn off")
NO_MENTION = Sense("button", "Mention nobody")

PERMISSIONS = {
    "view_channel": Sense("Discord's permission", "View Channel"),
    "send_messages": Sense("Discord's permission", "Send Messages"),
    "attach_files": Sense("Discord's permission", "Attach Files"),
    "read_message_history": Sense("Discord's permission", "Read Message History"),
}

CANCEL = Phrase("Cancel one of this server's open challenges")
NONE_OPEN = Phrase("This server has no open challenge.")
WHICH = Phrase("Choose the challenge to cancel")
MINUTES_OLD = Plural("Posted {n} minute ago", "Posted {n} minutes ago")
HOURS_OLD = Plural("Posted {n} hour ago", "Posted {n} hours ago")
ASK_CANCEL = Phrase(
    "**Cancel this challenge?** Unfinished rounds stop ranking. Wins stand, and no streak ends."
)
KEEP_IT = Sense("button", "Keep it")
CANCEL_IT = Sense("button", "Cancel the challenge")
WAS_CANCELLED = Phrase("The challenge is cancelled.")
SEND_IN_THREADS = Sense("Discord's permission", "Send Messages in Threads")
MANAGE_THREADS = Sense("Discord's permission", "Manage Threads")
