"""The wording of this package's errors and notices. See common/messages.py."""

from kidsgames.common.messages import MessageCode


class Say(MessageCode):
    # repeating.py
    START_AGAIN = "Start again"
    TRIALS_ON_DEVICES = "The results include those from everyone's devices."
    ENOUGH_TRIALS = "One pupil can add up to {most:,} trials. Press Start again to begin afresh."

    # roller.py
    ROLL_ONCE = "Roll once"
    ROLL_MANY = "Roll {times:,} times"
    SHOW_PROBABILITIES = "Show the probabilities"
    NOT_ROLLED_YET = "Press a button to roll."
    LAST_ROLL = "Roll number {number:,} was {result}."
    NUMBER_ROLLED = "Number rolled"
    TOTAL_OF_DICE = "Total of the {dice} dice"
    RELATIVE_FREQUENCY = "Relative frequency"
    RESULTS_OF = "The results of {trials}"

    # animations.py and devices.py
    SHOWING = "It shows {results}."
    FACE_DOWN = "A deck of cards, face down."
    COVERED_SPINNER = "A spinner whose sectors are hidden under a cover."
    A_DIE = "A die."
    A_COIN = "A coin."
    ROLL = "Roll"
    SPIN = "Spin"
    SPIN_ONCE = "Spin once"
    SPIN_MANY = "Spin {times:,} times"
    TAKE_OFF_COVER = "Take off the cover"
    TOSS = "Toss"
    TOSS_ONCE = "Toss once"
    TOSS_MANY = "Toss {times:,} times"
    CARD = "Draw"
    DRAW_ONCE = "Draw a card"
    DRAW_MANY = "Draw {times:,} times"
    SHOW_CARDS = "Show all the cards"
    COPIES = "{count:,} with “{label}”"
    DECK_HAS = "The deck has {total:,} cards: {cards}."

    # frequencies.py
    FREQUENCY = "Frequency"
    PROBABILITY = "Probability"
    ALL_TRIALS = "All trials"
    NUMBER_OF_TRIALS = "Number of trials"
    FREQUENCY_OF = "Relative frequency of “{event}”"
    FREQUENCY_NOW = "{title}: {value}"
    SETTLING_CHART = "{title}. A line chart shows how it has changed as the trials went on."

    # trials.py
    OUTCOME = "Outcome"
    OR = " or "
    SHOW_CHART = "Show the chart"
    NO_TRIALS_YET = "Press a button to begin."
    LAST_TRIAL = "{trial} number {number:,} was “{result}”."
    NO_SUCH_DEVICE = "There is no device called {name!q}. {suggestion}"
    NEEDS_OUTCOMES = 'Give the outcomes of the {device}, such as {{"red": 3, "blue": 7}}.'
    PART_OF_A_CARD = "Give a deck as the number of cards of each kind, in whole numbers."
    NO_SUCH_OUTCOME = "The event has {name!q}, which is not one of the outcomes. {suggestion}"
    EMPTY_EVENT = "The event must have at least one outcome."
    BAD_BATCHES = "Give batches as a list of 1 to {most} numbers of trials, such as [1, 10, 100]."

    # designs.py
    COIN = "Coin"
    DIE = "Die"
    SPINNER = "Spinner"
    DIGIT = "Random digit"
    NONE_MARKED = "Mark at least one outcome to stand for {event}."
    DESIGN_GIVES = (
        "In your design, the probability of {event} is {marked}/{total}. It should be {written}."
    )
    CANNOT_WORK = "{now} You cannot mark exactly {fraction} of {total} outcomes. {advice}"
    OTHER_DEVICE = "Choose something with a different number of outcomes."
    OTHER_SECTORS = "Change the number of sectors."
    MARKED_THE_OPPOSITE = (
        "{now} It is your other outcomes that have that probability. Swap them over."
    )
    TOO_FEW = "{now} Mark more outcomes. What is {written} of {total}?"
    TOO_MANY = "{now} Mark fewer outcomes. What is {written} of {total}?"
    DESIGN_IS_RIGHT = (
        "✓ This design works. With a {device}, getting {outcomes} stands for {event}, and its "
        "probability is {marked}/{total}."
    )

    # simulation_design.py
    TASK = "Design a simulation in which the probability of {event} is {written}."
    CHOOSE_FROM_DEVICES = (
        "Choose a coin, a die, a spinner or a random digit. Which of its outcomes will you mark?"
    )
    CHOOSE = "1. Choose what to use."
    EQUAL_SECTORS = "Equal sectors"
    MARK = "2. Mark the outcomes that stand for {event}."
    ABOUT_DIGITS = "A random digit is a number from 0 to 9. All ten numbers are equally likely."
    CHECK_DESIGN = "Check my design"
    NO_DEVICE = "First choose a coin, a die, a spinner or a random digit."
    NOT_YET = "✗ Not yet. {fault}"
    CHANGE_DESIGN = "Change the design"
    RUN_ONCE = "Run 1 trial"
    RUN_MANY = "Run {times:,} trials"
    LAST_RUN = "Trial {number:,} gave {results}. {meaning}"
    MEAN_TRIES = "The mean number of {units} is {mean:.2f}."

    # situations.py
    TRIAL_IS = "One trial stands for {tries}."
    TRIAL_GOES_ON = "One trial goes on until the first {unit} with {event}."
    STANDS_FOR = "That stands for {event}."
    DOES_NOT_STAND_FOR = "That does not stand for {event}."
    THAT_MEANS = "That means {tries} with {event}."
    IT_TOOK = "It took {tries}."
    TRIES_WITH = "{units} with {event}"
    TRIES_NEEDED = "{units} needed"
    YES = "Yes"
    NO = "No"
    AT_LEAST = "At least {count}"
    FEWER_THAN = "Fewer than {count}"
    OR_MORE = "{count} or more"
    BAD_TRIES = 'tries must be a whole number from 1 to {most}, or "until". It cannot be {tries!q}.'
    BAD_PROBABILITY = (
        "The probability must be between 0 and 1, and equal to a fraction whose denominator is "
        '{most} or less, such as 0.3, "35%" or "1/6". It cannot be {given!q}.'
    )
    BAD_UNIT = 'Give unit as a word, or as a pair such as ("box", "boxes"). It cannot be {unit!q}.'
