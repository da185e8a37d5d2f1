set(folders . atomic audio audio/dummy cpuinfo events file haptic joystick libm locale misc power
    render render/software sensor sensor/dummy stdlib thread timer video video/yuv2rgb)
set(system_libraries "")
set(defines "")
if(EMSCRIPTEN)
    list(APPEND folders audio/disk audio/emscripten filesystem/emscripten joystick/emscripten
        loadso/dlopen locale/emscripten misc/emscripten power/emscripten render/opengles2
        thread/generic timer/unix video/emscripten)
    # The page draws with WebGL or not at all.
    list(APPEND defines SDL_LEAN_AND_MEAN=1)
elseif(WIN32)
    list(APPEND folders audio/wasapi core/windows filesystem/windows haptic/windows joystick/windows
        loadso/windows locale/windows misc/windows power/windows render/direct3d11 render/opengl
        thread/windows timer/windows video/dummy video/windows)
    list(APPEND defines SDL_HAVE_YUV=0 SDL_HAVE_RLE=0)
    set(system_libraries cfgmgr32 gdi32 imm32 ole32 oleaut32 setupapi shell32 uuid version winmm)
endif()
list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.c")
sortie_port_library(SDL2 libsdl2 FILES ${folders} INCLUDE include PRIVATE_DEFINE ${defines}
    LINK ${system_libraries})
if(EMSCRIPTEN)
    # Debian's Emscripten has no EM_JS_DEPS. What it names is listed where the page is linked.
    target_compile_options(port_SDL2 PRIVATE "-DEM_JS_DEPS(tag,names)=")
elseif(WIN32)
    target_sources(port_SDL2 PRIVATE "${SORTIE_SOURCES}/libsdl2/src/thread/generic/SDL_syscond.c")
    target_compile_options(port_SDL2 PRIVATE -include "${CMAKE_CURRENT_LIST_DIR}/sdl2_windows.h")
    # The game has a C library and a main() of its own.
    target_compile_definitions(port_SDL2 INTERFACE HAVE_LIBC SDL_MAIN_HANDLED)
endif()
