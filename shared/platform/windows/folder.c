#include "platform/folder.h"

#include "platform/windows/win32.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Windows has a Folder of its own.
#define Folder ShellFolder
#include <shlobj.h>
#undef Folder

// Settings and the player's key follow a user from machine to machine; the rest stays.
static const KNOWNFOLDERID *const known_folders[] = {
    [FOLDER_CONFIG] = &FOLDERID_RoamingAppData,
    [FOLDER_DATA] = &FOLDERID_RoamingAppData,
    [FOLDER_STATE] = &FOLDERID_LocalAppData,
    [FOLDER_PICTURES] = &FOLDERID_Pictures,
};

static bool find_ours(Folder folder, char out[PATH_BYTES]) {
    wchar_t *known = NULL;
    Path theirs;
    const bool is_found =
        SUCCEEDED(SHGetKnownFolderPath(known_folders[folder], KF_FLAG_DONT_VERIFY, NULL, &known)) &&
        WideCharToMultiByte(CP_UTF8, 0, known, -1, theirs.text, PATH_BYTES, NULL, NULL) > 0;
    CoTaskMemFree(known);
    if (!is_found) {
        return false;
    }
    win32_forward_slashes(theirs.text);
    return snprintf(out, PATH_BYTES, "%s/Sortie", theirs.text) < PATH_BYTES;
}

Path folder_user_file(Folder folder, const char *name) {
    Path ours;
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", find_ours(folder, ours.text) ? ours.text : ".",
             name);
    return path;
}

bool folder_server_state(char out[PATH_BYTES]) {
    return find_ours(FOLDER_STATE, out);
}

const char *folder_home(void) {
    return getenv("USERPROFILE");
}

bool folder_working(char out[PATH_BYTES]) {
    const DWORD length = GetCurrentDirectoryA(PATH_BYTES, out);
    if (length == 0 || length >= PATH_BYTES) {
        return false;
    }
    win32_forward_slashes(out);
    return true;
}

// Only the last step decides, since the first ones may be a drive or a file server's name.
bool folder_create(const char *folder, Error *error) {
    SECURITY_ATTRIBUTES access = win32_private_access();
    DWORD cause = ERROR_SUCCESS;
    for (size_t length = 0; folder[length] != '\0';) {
        length += 1 + strcspn(folder + length + 1, PATH_SEPARATORS);
        Path path;
        snprintf(path.text, sizeof path.text, "%.*s", (int)length, folder);
        cause = CreateDirectoryA(path.text, &access) ? ERROR_SUCCESS : GetLastError();
    }
    LocalFree(access.lpSecurityDescriptor);
    const DWORD attributes = GetFileAttributesA(folder);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return cause == ERROR_SUCCESS || error_set(error, "%s", win32_words(cause).text);
    }
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ||
           error_set(error, "%s", strerror(ENOTDIR));
}

void folder_list_files(const char *folder, bool (*visit)(const char *name, void *context),
                       void *context) {
    Path pattern;
    snprintf(pattern.text, sizeof pattern.text, "%s/*", folder);
    WIN32_FIND_DATAA entry;
    HANDLE listing = FindFirstFileA(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) { // NOLINT(performance-no-int-to-ptr)
        return;
    }
    for (bool goes_on = true; goes_on;) {
        // OneDrive's files are reparse points too, so the tag decides.
        const bool is_link = (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                             entry.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
        const bool is_file = !is_link && (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
        goes_on = (!is_file || visit(entry.cFileName, context)) && FindNextFileA(listing, &entry);
    }
    FindClose(listing);
}
