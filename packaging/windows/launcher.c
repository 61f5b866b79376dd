/* Battleyard.exe and Battleyard.com: run the program on the Python in the folder INSIDE, beside this file. */
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST 32768

/* `frozen` makes multiprocessing start this same file as its workers. */
static wchar_t start[] = L"import sys; sys.frozen = True; from battleyard import main; sys.exit(main())";
static wchar_t path[LONGEST + 64];

static int fail(const wchar_t *words) {
    /* A terminal has the details already. After a double-click, nothing would be seen at all. */
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
        MessageBoxW(NULL, words, L"Battleyard", MB_ICONERROR);
    else
        fwprintf(stderr, L"%ls\n", words);
    return 1;
}

int wmain(int count, wchar_t **given) {
    GetModuleFileNameW(NULL, path, LONGEST);
    wchar_t **arguments = calloc(count + 4, sizeof *arguments);
    arguments[0] = _wcsdup(path);
    arguments[1] = L"-B";
    arguments[2] = L"-c";
    arguments[3] = start;
    memcpy(arguments + 4, given + 1, (count - 1) * sizeof *given);

    wcscpy(wcsrchr(path, L'\\') + 1, INSIDE);
    SetDllDirectoryW(path);
    HMODULE python = LoadLibraryExW(wcscat(path, L"\\python311.dll"), NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!python)
        return fail(L"Some of Battleyard's files are missing. Install it again: your battles will be kept.");

    /* sys.exit ends the process, so this returns only after an error that nothing caught. */
    ((int (*)(int, wchar_t **))(void *)GetProcAddress(python, "Py_Main"))(count + 3, arguments);
    if (count > 1 && !wcscmp(given[1], L"--multiprocessing-fork"))
        return 1;
    return fail(L"Battleyard has had to stop. If it does so again, install it again: your battles will be kept.");
}
