sortie_require(MICROHTTPD libmicrohttpd libmicrohttpd-dev)

sortie_library(sortie_host .
    sortie_server_core sortie_maps sortie_control PkgConfig::MICROHTTPD Threads::Threads)
sortie_program(sortie-server main.c sortie_host)
