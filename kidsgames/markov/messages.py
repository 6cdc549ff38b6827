"""The wording of this package's errors and notices. kidsgames/messages.py explains it."""

from kidsgames.messages import Phrasebook


class Say(Phrasebook):
    # chain.py
    NEEDS_START_AND_STEP = (
        "A chain needs a start and a function, as in Chain(0, step), or a distribution and a "
        "function, as in Chain(step=step, initial={{0: 1}})."
    )
    WRONG_INITIAL_LENGTH = "initial must have {rows} probabilities, one a row."
    NOT_A_STATE = "{state!q} is not one of the states {names!q}."
    STATIONARY_NOT_UNIQUE = (
        "The stationary distribution is not unique: from {one!q} the chain never reaches "
        "{other!q}, nor the other way round, so the long run depends on where it settles. Try "
        "absorption() or after(n)."
    )
    NOT_ABSORBING = (
        "Only an absorbing chain has a fundamental matrix, but from state {state!q} no absorbing "
        "state can be reached. Try stationary() or after(n)."
    )
    MIGHT_NOT_END = "A run might go on for ever, as {reason}. Try after(n) or stationary()."
    NO_START = "This needs a start. Pass start= or initial= to from_matrix."
    MATRIX_TOO_BIG = (
        "This chain has {states:,} states, and a matrix is written out for at most {most}. Try a "
        "smaller chain, or {instead}."
    )
    START_AND_INITIAL = "Give a start or initial=, not both."
    START_IS_A_DISTRIBUTION = "Pass a distribution as initial=. For one state, use a tuple."
    A_SIMULATION = "A simulation"
    THE_NUMBER_OF_STEPS = "The number of steps"
    VISITS_OR_MEAN_STEPS = "visits() or mean_steps()"

    # decisions.py
    ENDLESS_PLAY = (
        "Some way of playing this game never ends, so the best play cannot be worked out. Name a "
        "strategy instead."
    )

    # duration.py
    BAD_QUANTILE = "q must be from 0 to 1, as 0.5 is for the median: {q!q}."
    NOTHING_TO_PLOT = "There is nothing to plot, as {reason}."
    A_QUANTILE_OR_PLOT = "A quantile or a plot"
    END_NOT_CERTAIN = (
        "the end is not certain: the chain can reach state {state!q}, and from there it never "
        "reaches an absorbing state"
    )

    # estimates.py
    UNEQUAL_SAMPLES = "Only a simulation of the same size can be taken from another."

    # exploring.py
    STEP_ROLLS_DICE = (
        "Your step function rolls its own dice, so any result would be wrong. It must return "
        "every possible next state with its probability, as in\n"
        "    return {{square + roll: Fraction(1, 6) for roll in range(1, 7)}}"
    )
    TOO_MANY_SYMBOLIC_STATES = (
        "A chain with symbols may have at most {most} states. Make it smaller, or put Fractions "
        "in place of the symbols."
    )
    STATES_KEEP_GROWING = (
        "The states keep growing: one is over {most:,} characters long. A state should hold only "
        "what matters for the future, not the whole past. Or give the chain an edge, by having "
        "step return {{}} once a state is past some bound."
    )
    CHANGEABLE_STATE = (
        "{state!q} cannot be a state, because it can change. Use numbers, strings and tuples: (1, "
        "2) in place of [1, 2]."
    )
    NOT_ROWS = "The matrix must be a list of rows, as in [[0, 1], [1, 0]], and states a list."
    NOT_SQUARE = "The matrix must be square, but its {rows} rows have lengths {lengths!q}."
    WRONG_STATE_NAMES = "states must have {rows} different names, one for each row."
    TRANSPOSED = (
        'The columns add up to 1, but the rows do not. Here rows are "from" and columns are "to", '
        "so transpose the matrix."
    )
    ENDLESS_STATES = (
        "This chain has more than {limit:,} states, which is the limit. If they are endless, give "
        "it an edge: have step return {{}} once a state is past some bound, and then "
        "chain.steps() and chain.simulate(runs=1_000, seed=1) both work. If they are only many, "
        "raise the limit with max_states={more:_}."
    )
    FROM_STATE = "From state {state!q}, {cause}"
    AT_THE_START = "At the start, {cause}"
    STEP_RAISED = "From state {state!q}, your step function raised {cause}"
    NOT_CHANCES = (
        "we got {chances!q}. Give a dict {{state: probability}} or a list of (state, probability) "
        "pairs. An empty dict, {{}}, ends the chain."
    )

    # flow.py
    TOO_MANY_DIGITS = (
        "After {steps:,} steps the fractions have many thousands of digits. To go further, pass "
        "exact=False."
    )
    TOO_MANY_STEPS = (
        "Probabilities are followed for at most {most:,} steps, and this needs more. For the long "
        "run, try the mean, absorption() or stationary()."
    )

    # simulation.py
    ENDLESS_RUN = (
        "A run was still going after {steps:,} steps. See steps().mean for how long runs take. To "
        "wait longer, pass max_steps={more:_}."
    )

    # symbolic.py
    SYMBOL_IN_FLOATS = "{chance} has a symbol in it, which needs exact=True."
    BAD_FORMULA = (
        "the probability of {state!q} is {chance!q}. It must not be negative, and must be made of "
        "symbols and Fractions, with no floats."
    )
    WRONG_TOTAL = "the probabilities add up to {total}, not 1."
    TOO_MANY_SYMBOLS = (
        "A chain may have at most {most} different symbols, or its formulas would fill pages. Put "
        "Fractions in place of some of them."
    )

    # solvers/arithmetic.py
    EXACT_NOT_BOOLEAN = "exact must be True or False, not {exact!q}."
    NEEDS_PLAIN_NUMBERS = (
        "{work} needs plain numbers, and this chain has formulas. Put Fractions in their place, "
        "or use exact=False for numbers such as sqrt(2)."
    )

    # solvers/floats.py
    TOO_MUCH_ROUNDING = (
        "This chain stays among some of its states for billions of steps, and in floats the "
        "answer would be mostly rounding error. Use exact=True, with Fractions."
    )
