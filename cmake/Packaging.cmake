# `cmake --install`, and the two Debian packages that `cpack` makes: sortie-server and sortie.

include(GNUInstallDirs)
set(packaging "${PROJECT_SOURCE_DIR}/packaging")

# Installs a program with a manual page made from its --help. With COMMANDS as a last argument, the
# page also lists the server's console commands.
function(sortie_install_program name component purpose)
    install(TARGETS ${name} COMPONENT ${component})
    if(CMAKE_CROSSCOMPILING)
        return()
    endif()
    set(page "${PROJECT_BINARY_DIR}/man/${name}.6")
    set(server "")
    if("COMMANDS" IN_LIST ARGN)
        set(server "$<TARGET_FILE:sortie-server>")
    endif()
    add_custom_command(OUTPUT "${page}.gz"
        COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${name}>" "-DOUTPUT=${page}"
                "-DPURPOSE=${purpose}" "-DVERSION=${PROJECT_VERSION}" "-DSERVER=${server}"
                -P "${packaging}/ManPage.cmake"
        COMMAND gzip -9nf "${page}"
        DEPENDS ${name} ${server} "${packaging}/ManPage.cmake" "${packaging}/man/${name}.roff"
        VERBATIM)
    add_custom_target(${name}-manual ALL DEPENDS "${page}.gz")
    install(FILES "${page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" COMPONENT ${component})
endfunction()

sortie_install_program(sortie-server server "dedicated server for the 2D shooter Sortie" COMMANDS)
sortie_install_program(sortie-ctl server "run a console command on a local Sortie server" COMMANDS)
sortie_install_program(sortie-directory server "invites, a server list and a relay for Sortie")
sortie_install_program(sortie-bots server "load-test a Sortie server with bots that really play")
install(CODE "include(\"${packaging}/InstallService.cmake\")
    sortie_install_service(\"${CMAKE_INSTALL_BINDIR}\")" COMPONENT server)
install(DIRECTORY data/maps packaging/nomad packaging/prometheus
    DESTINATION "${CMAKE_INSTALL_DATADIR}/sortie" COMPONENT server)
set(SORTIE_WEB_PAGE "${PROJECT_BINARY_DIR}/web" CACHE PATH
    "The browser client, as scripts/build-web leaves it. It is installed if it is there")
install(DIRECTORY "${SORTIE_WEB_PAGE}/" DESTINATION "${CMAKE_INSTALL_DATADIR}/sortie/web"
    COMPONENT server OPTIONAL)
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sortie-server" COMPONENT server
    PATTERN images EXCLUDE)
install(FILES LICENSE RENAME copyright
    DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sortie-server" COMPONENT server)

# Left to itself, CPack would name a lone server package after the project.
set(CPACK_COMPONENTS_ALL server)
if(TARGET sortie)
    list(APPEND CPACK_COMPONENTS_ALL client)
    sortie_install_program(sortie client "a networked 2D shooter with planes and tanks")
    install(FILES packaging/sortie.desktop
        DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT client)
    install(FILES data/sprites/icon.svg RENAME sortie.svg
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT client)
    install(FILES LICENSE RENAME copyright
        DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sortie" COMPONENT client)
endif()

set(CPACK_PACKAGE_CONTACT "The Sortie project <root@localhost>" CACHE STRING
    "Who maintains the Debian packages")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "networked 2D shooter")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME sortie-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "The dedicated server, its control tool, the directory and the load tester. The
systemd services stay off until you run, say: systemctl enable --now sortie-server")
# The unit reloads with procps's /bin/kill.
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS procps)
file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA "${packaging}/debian/*")

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME sortie)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION
    "The game: fly planes against waves of tanks together, or fight tank against
tank, with friends or bots.")
# Solo play and hosting from the menu start sortie-server as a child.
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "sortie-server (= ${PROJECT_VERSION}), fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "fonts-inter, fonts-noto-cjk")

include(CPack)
