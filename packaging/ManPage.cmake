# Writes OUTPUT, a manual page made of what PROGRAM prints for --help, so that the two cannot differ,
# and of its sections in man/.
# PURPOSE is the line that `apropos` shows; VERSION is the release. With SERVER, the path of
# sortie-server, the page also lists the console's commands.

# Runs a program, and escapes what it prints for roff.
function(read_output text)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE result)
    if(NOT result EQUAL 0)
        message(FATAL_ERROR "${ARGN} failed.")
    endif()
    string(REPLACE "\\" "\\e" output "${output}")
    string(REPLACE "-" "\\-" output "${output}")
    string(REPLACE "'" "\\(aq" output "${output}")
    string(REGEX REPLACE "\n( *)\\." "\n\\1\\\\&." output "${output}")
    set(${text} "${output}" PARENT_SCOPE)
endfunction()

get_filename_component(name "${PROGRAM}" NAME)
read_output(help "${PROGRAM}" --help)
set(layout "^Usage: ([^\n]+(\n [^\n]+)*)\n\n(.*)\n\nOptions:(\n.*)\n\nExamples:\n(.*)$")
if(NOT help MATCHES "${layout}")
    message(FATAL_ERROR "${name} --help is not laid out as base/command_line.c does it.")
endif()
set(usage "${CMAKE_MATCH_1}")
set(summary "${CMAKE_MATCH_3}")
set(options "${CMAKE_MATCH_4}")
set(examples "${CMAKE_MATCH_5}")

string(REGEX REPLACE "\n +" "\n.br\n" usage "${usage}")
# A flag and the name of its value, then its description, which may start on the next line.
string(REGEX REPLACE "\n  (\\\\-[^ \n]+)( ?[^ \n]*)[ \n]+" "\n.TP\n\\\\fB\\1\\\\fI\\2\\\\fR\n"
    options "${options}")
string(REGEX REPLACE "\n +" "\n" options "${options}")

set(commands "")
if(SERVER)
    read_output(commands "${SERVER}" --list-commands)
    string(REGEX REPLACE "\n+([a-z]+)([^\n]*)\n +" "\n.TP\n\\\\fB\\1\\\\fR\\2\n"
        commands ".SH COMMANDS\n${commands}")
endif()
file(READ "${CMAKE_CURRENT_LIST_DIR}/man/${name}.roff" sections)

set(others sortie sortie-server sortie-ctl sortie-bots sortie-directory)
list(REMOVE_ITEM others "${name}")
list(JOIN others " (6),\n.BR " others)
string(TOUPPER "${name}" title)

file(WRITE "${OUTPUT}" ".TH ${title} 6 \"\" \"Sortie ${VERSION}\" Games
.nh
.ad l
.SH NAME
${name} \\- ${PURPOSE}
.SH SYNOPSIS
${usage}
.SH DESCRIPTION
${summary}
.SH OPTIONS${options}
${commands}${sections}.SH EXAMPLES
.nf
${examples}.fi
.SH SEE ALSO
.BR ${others} (6)
")
