# Installs the systemd units and the settings file. This runs at install time, because only then is
# the prefix known: `cmake --install --prefix` and CPack both change it.

function(sortie_install_text source destination bin_dir settings_dir)
    file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${source}" text)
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

    set(unit "${prefix}/lib/systemd/system/sortie-server.service")
    sortie_install_text(sortie-server.service "${unit}" "${bin_dir}" "${settings_dir}")
    set(directory_unit "${prefix}/lib/systemd/system/sortie-directory.service")
    sortie_install_text(sortie-directory.service "${directory_unit}" "${bin_dir}" "${settings_dir}")
    set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} "${unit}" "${directory_unit}"
        PARENT_SCOPE)
    if(EXISTS "$ENV{DESTDIR}${settings_dir}/server.ini")
        message(STATUS "Keeping: $ENV{DESTDIR}${settings_dir}/server.ini")
    else()
        sortie_install_text(server.ini "${settings_dir}/server.ini" "${bin_dir}" "${settings_dir}")
    endif()
endfunction()
