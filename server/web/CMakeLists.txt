option(SORTIE_WEB_SERVER "Let sortie-server serve the browser client; needs libwebsockets" ON)

if(SORTIE_WEB_SERVER)
    sortie_require(WEBSOCKETS libwebsockets libwebsockets-dev)
    sortie_require(QRENCODE libqrencode libqrencode-dev)
    sortie_library(sortie_web_server .
        sortie_net sortie_threads PkgConfig::WEBSOCKETS PkgConfig::QRENCODE)
else()
    sortie_library(sortie_web_server . sortie_net sortie_threads)
    set_target_properties(sortie_web_server PROPERTIES SOURCES absent/web.c)
endif()
