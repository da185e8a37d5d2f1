# Installs the systemd units and the settings file. This runs at install time, because only then is
# the prefix known: `cmake --install --prefix` and CPack both change it.

# The template unit is the server's own, so that the two cannot differ in their sandbox. Only the
# settings and the state are each arena's; server/ctl/arenas.h names the same folders.
function(sortie_make_arena_unit text result)
    string(REGEX REPLACE "\nDescription=[^\n]*" "\nDescription=Sortie arena %i" text "${text}")
    string(REPLACE "/etc/sortie/server." "/etc/sortie/%i." text "${text}")
    string(REPLACE "/var/lib/sortie" "/var/lib/sortie-server/%i" text "${text}")
    string(REPLACE "StateDirectory=sortie" "StateDirectory=sortie-server/%i" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(sortie_install_text text destination bin_dir settings_dir)
    string(REPLACE "/etc/sortie" "${settings_dir}" text "${text}")
    string(REPLACE "/usr/bin/" "${bin_dir}/" text "${text}")
    message(STATUS "Installing: $ENV{DESTDIR}${destination}")
    file(WRITE "$ENV{DESTDIR}${destination}" "${text}")
    # The service's user must read the settings, whatever the installer's umask.
    get_filename_component(folder "$ENV{DESTDIR}${destination}" DIRECTORY)
    execute_process(COMMAND chmod a+rX "${folder}" "$ENV{DESTDIR}${destination}")
endfunction()

function(sortie_install_service bin_dir)
    get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
    get_filename_component(bin_dir "${bin_dir}" ABSOLUTE BASE_DIR "${prefix}")
    # Any other prefix may belong to a user who cannot write to /etc.
    set(settings_dir "${prefix}/etc/sortie")
    if(prefix MATCHES "^/(usr|usr/local)?$")
        set(settings_dir /etc/sortie)
    endif()

    set(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    file(READ "${sources}/sortie-server.service" server)
    file(READ "${sources}/sortie-directory.service" directory)
    sortie_make_arena_unit("${server}" arena)
    set(units "${prefix}/lib/systemd/system")
    set(paths "${units}/sortie-server.service" "${units}/sortie-server@.service"
        "${units}/sortie-directory.service")
    set(variables server arena directory)
    foreach(variable path IN ZIP_LISTS variables paths)
        sortie_install_text("${${variable}}" "${path}" "${bin_dir}" "${settings_dir}")
    endforeach()
    set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} ${paths} PARENT_SCOPE)

    if(EXISTS "$ENV{DESTDIR}${settings_dir}/server.ini")
        message(STATUS "Keeping: $ENV{DESTDIR}${settings_dir}/server.ini")
    else()
        file(READ "${sources}/server.ini" settings)
        sortie_install_text("${settings}" "${settings_dir}/server.ini" "${bin_dir}" "${settings_dir}")
    endif()
endfunction()
