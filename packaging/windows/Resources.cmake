# What Windows reads from inside each program: its icon, its manifest and its name.

set(packaging "${CMAKE_CURRENT_LIST_DIR}")
set(folder "${PROJECT_BINARY_DIR}/resources")
set(drawing "${PROJECT_SOURCE_DIR}/data/sprites/icon.svg")
set(icon "${folder}/sortie.ico")

set(draw_each_size "")
foreach(size 16 24 32 48 64 256)
    list(APPEND draw_each_size COMMAND rsvg-convert --width ${size} -o ${size}.png "${drawing}")
endforeach()
add_custom_command(OUTPUT "${icon}" ${draw_each_size}
    COMMAND icotool --create -o "${icon}" 16.png 24.png 32.png 48.png 64.png --raw 256.png
    WORKING_DIRECTORY "${folder}" DEPENDS "${drawing}" VERBATIM)

# The firewall's question and Task Manager show the description.
function(sortie_add_resources program description)
    set(script "${folder}/${program}.rc")
    configure_file("${packaging}/program.rc.in" "${script}")
    set_source_files_properties("${script}" PROPERTIES
        OBJECT_DEPENDS "${icon};${packaging}/sortie.manifest")
    add_library(${program}-resources OBJECT "${script}")
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:${program}-resources>)
endfunction()

sortie_add_resources(sortie "Sortie")
sortie_add_resources(sortie-server "Sortie server")
set_target_properties(sortie PROPERTIES WIN32_EXECUTABLE ON)
