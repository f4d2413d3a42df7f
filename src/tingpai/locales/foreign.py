"""English that no `Message` makes, listed so that the catalogues have it: mostly libraries'.

Such text arrives as `English`, and is translated when it fits one of these.
"""

from tingpai.messages import Message

ACTIONS = (
    *(Message("pass"), Message("win"), Message("draw"), Message("flower"), Message("discard")),
    *(Message("chow"), Message("pung"), Message("kong")),
    *(Message("concealed kong"), Message("added kong")),
    *(Message("discard {tile}"), Message("declare {tile}"), Message("chow {meld} on {tile}")),
    *(Message("pung {meld}"), Message("kong {meld}")),
    *(Message("concealed kong {meld}"), Message("added kong {meld}")),
)
SUITS = (Message("characters"), Message("honours"))
TOML = (
    Message("{cause} (at end of document)"),
    Message("Cannot declare {key} twice"),
    Message("Cannot overwrite a value"),
    Message("Duplicate inline table key {key!r}"),
    Message("Escaped character is not a Unicode scalar value"),
    Message("Expected '=' after a key in a key/value pair"),
    Message("Expected ']' at the end of a table declaration"),
    Message("Expected ']]' at the end of an array declaration"),
    Message("Expected newline or end of document after a statement"),
    Message("Expected {text!r}"),
    Message("Found invalid character {character!r}"),
    Message("Illegal character {character!r}"),
    Message("Invalid date or datetime"),
    Message("Invalid hex value"),
    Message("Invalid initial character for a key part"),
    Message("Invalid statement"),
    Message("Invalid value"),
    Message("Unclosed array"),
    Message("Unclosed inline table"),
    Message("Unescaped '\\' in a string"),
    Message("Unterminated string"),
    Message(
        "Exceeds the limit ({most} digits) for integer string conversion: value has {count} "
        "digits; use sys.set_int_max_str_digits() to increase the limit"
    ),
)
JSON = (
    Message("{cause}: line {line} column {column} (char {position})"),
    Message("Expecting ',' delimiter"),
    Message("Expecting ':' delimiter"),
    Message("Expecting property name enclosed in double quotes"),
    Message("Expecting value"),
    Message("Extra data"),
    Message("Illegal trailing comma before end of array"),
    Message("Illegal trailing comma before end of object"),
    Message("Invalid \\escape"),
    Message("Invalid \\uXXXX escape"),
    Message("Invalid control character"),
    Message("Invalid control character at"),
    Message("Unterminated string starting"),
    Message("Unterminated string starting at"),
)
PYDANTIC = (
    Message("Extra inputs are not permitted"),
    Message("Field required"),
    Message("Input should be a valid array"),
    Message("Input should be a valid boolean"),
    Message("Input should be a valid integer"),
    Message("Input should be a valid integer, unable to parse string as an integer"),
    Message("Input should be a valid string"),
    Message("Input should be an object"),
    Message("Input should be greater than or equal to {least}"),
    Message("Input should be greater than {least}"),
    Message("Input should be less than or equal to {most}"),
    Message("Input should be {choices}"),
    Message("Input should be less than {most}"),
    Message("String should have at least {least} character"),
    Message("String should have at most {most} characters"),
    Message("Invalid JSON: {cause} at line {line} column {column}"),
    Message("EOF while parsing a list"),
    Message("EOF while parsing a string"),
    Message("EOF while parsing a value"),
    Message("EOF while parsing an object"),
    Message("expected value"),
    Message("trailing characters"),
    Message("String should match pattern {pattern!r}"),
)
HELP_WORDS = (
    *(Message("Usage:"), Message("Arguments:"), Message("Options:"), Message("Commands:")),
    *(Message("Examples:"), Message("default:"), Message("env var:"), Message("required]")),
)
TYPER = (
    Message("Show this message and exit."),
    Message("Got unexpected extra argument(s) ({tail})"),
    Message("Invalid value for {names}: {cause}"),
    Message("Missing argument {names}."),
    Message("Missing command."),
    Message("Missing option {names}."),
    Message("No such command {name!r}."),
    Message("No such command {name!r}. Did you mean {names}?"),
    Message("No such option: {name}"),
    Message("No such option: {name} (Possible options: {names})"),
    Message("Option {name!r} does not take a value."),
    Message("Option {name!r} requires an argument."),
    *(Message("{text!r} is not a valid int."), Message("{text!r} is not a valid int range.")),
    Message("{text!r} is not a valid float."),
    Message("{number} is not in the range {bounds}."),
)
OTHERS = (
    *(Message("Not Found"), Message("Method Not Allowed")),
    Message("{code}: answered {answers}"),  # the cause of a foul in a Botzone log
    Message("Error {code} while decompressing data: {cause}"),
    Message("File is not a zip file"),
    Message("No module named {name!r}"),
    Message("[Errno {number}] {cause}: {name!r}"),
    Message("module {module!r} has no attribute {name!r}"),
    Message("embedded null byte"),
    Message("no closing quotation"),
    Message("no escaped character"),
)
