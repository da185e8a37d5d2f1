// sdl2_windows.h: SDL's own configuration for Windows, less the drivers that the game can spare.
#pragma once

#define HAVE_LIBC 1
#include "SDL_config_windows.h"

#undef SDL_AUDIO_DRIVER_DISK
#undef SDL_AUDIO_DRIVER_DSOUND
#undef SDL_AUDIO_DRIVER_WINMM
#undef SDL_JOYSTICK_HIDAPI
#undef SDL_JOYSTICK_RAWINPUT
#undef SDL_JOYSTICK_VIRTUAL
#undef SDL_JOYSTICK_WGI
#undef SDL_SENSOR_WINDOWS
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_RENDER_D3D
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN
#define SDL_HIDAPI_DISABLED 1
#define SDL_SENSOR_DUMMY 1

// No table of calls, by which another SDL could be swapped in: it keeps every function linked.
#define SDL_dynapi_h_
#define SDL_DYNAMIC_API 0
