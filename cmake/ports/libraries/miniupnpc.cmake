file(WRITE "${generated}/miniupnpcstrings.h" [[
#pragma once
#define OS_STRING "Windows"
#define MINIUPNPC_VERSION_STRING "2.2.8"
#define UPNP_VERSION_STRING "UPnP/1.1"
]])
# Systems install its headers in a folder of their own.
file(GLOB headers "${SORTIE_SOURCES}/miniupnpc/include/*.h")
file(COPY ${headers} DESTINATION "${generated}/miniupnpc")
set(files addr_is_reserved connecthostport igd_desc_parse minisoap minissdpc miniupnpc miniwget
    minixml portlistingparse receivedata upnpcommands upnpdev upnperrors upnpreplyparse)
list(TRANSFORM files REPLACE "(.+)" "src/\\1.c")
sortie_port_library(MINIUPNPC miniupnpc FILES ${files} PRIVATE_INCLUDE include src
    DEFINE MINIUPNP_STATICLIB PRIVATE_DEFINE MINIUPNPC_SET_SOCKET_TIMEOUT NDEBUG LINK ws2_32 iphlpapi)
