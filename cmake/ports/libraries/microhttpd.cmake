# The configuration that it ships for Visual Studio, less what MinGW does differently.
file(CONFIGURE OUTPUT "${generated}/MHD_config.h" CONTENT [[
#pragma once
#define _MSC_VER 1900
#include "@SORTIE_SOURCES@/libmicrohttpd/w32/common/MHD_config.h"
#undef _MSC_VER
#undef MSVC
#undef _MHD_static_inline
#define _MHD_static_inline static inline
#undef BAUTH_SUPPORT
#undef DAUTH_SUPPORT
#undef UPGRADE_SUPPORT
#undef HAVE_POSTPROCESSOR
]])
set(files connection daemon internal memorypool mhd_compat mhd_itc mhd_mono_clock mhd_panic mhd_send
    mhd_sockets mhd_str mhd_threads reason_phrase response sysfdsetsize tsearch)
list(TRANSFORM files REPLACE "(.+)" "src/microhttpd/\\1.c")
sortie_port_library(MICROHTTPD libmicrohttpd FILES ${files} INCLUDE src/include
    PRIVATE_DEFINE BUILDING_MHD_LIB MHD_W32LIB NDEBUG LINK ws2_32)
