/* Stands in for ffmpeg: copies its input to the file that its last argument names. */
#include <stdio.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char **argv)
{
#ifdef _WIN32
    _setmode(0, _O_BINARY);
#endif
    FILE *file = fopen(argv[argc - 1], "wb");
    if (!file)
        return 1;
    for (int byte; (byte = getchar()) != EOF;)
        putc(byte, file);
    return fclose(file) != 0;
}
