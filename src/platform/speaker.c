#include "platform/speaker.h"

#include "common/failure.h"

#include <SDL.h>
#include <dlfcn.h>
#include <stdlib.h>

enum { CHANNELS = 2, BUFFER_FRAMES = 1024 };

struct speaker {
    int rate;
    speaker_source *source;
    void *context;
    SDL_mutex *lock;
    SDL_Thread *opener;
    SDL_atomic_t device;
    void *alsa;
};

static void ignore_alsa(const char *file, int line, const char *function, int code,
                        const char *format, ...) {
    (void)file;
    (void)line;
    (void)function;
    (void)code;
    (void)format;
}

/* With no card, ALSA prints a line for each place where it has looked. */
static void *hush_alsa(void) {
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
    int (*set_handler)(void (*)(const char *, int, const char *, int, const char *, ...)) = NULL;
    if (alsa)
        *(void **)&set_handler = dlsym(alsa, "snd_lib_error_set_handler");
    if (set_handler)
        set_handler(ignore_alsa);
    return alsa;
}

static void fill(void *context, Uint8 *bytes, int size) {
    speaker *out = context;
    speaker_lock(out);
    out->source(out->context, (void *)bytes, (size_t)size / (CHANNELS * sizeof(float)));
    speaker_unlock(out);
}

/* A sound server can take seconds to answer. */
static int find_device(void *context) {
    speaker *out = context;
    out->alsa = hush_alsa();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return 0;
    SDL_AudioSpec wanted = {.freq = out->rate,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = out};
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (device)
        SDL_PauseAudioDevice(device, false);
    SDL_AtomicSet(&out->device, (int)device);
    return 0;
}

speaker *speaker_open(int rate, speaker_source *source, void *context, karst_error *error) {
    speaker *out = malloc(sizeof *out);
    if (out)
        *out = (speaker){rate, source, context, .lock = SDL_CreateMutex()};
    if (!out || !out->lock) {
        free(out);
        fail_memory(error);
        return NULL;
    }
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Karst");
#ifdef __linux__
    /* JACK, which SDL would try too, prints when it has no server. SDL_AUDIODRIVER still wins. */
    SDL_SetHint(SDL_HINT_AUDIODRIVER, "pulseaudio,alsa");
#endif
    out->opener = SDL_CreateThread(find_device, "sound", out);
    return out;
}

void speaker_close(speaker *out) {
    if (!out)
        return;
    SDL_WaitThread(out->opener, NULL);
    if (speaker_is_live(out))
        SDL_CloseAudioDevice((SDL_AudioDeviceID)SDL_AtomicGet(&out->device));
    if (SDL_WasInit(SDL_INIT_AUDIO))
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    if (out->alsa)
        dlclose(out->alsa);
    SDL_DestroyMutex(out->lock);
    free(out);
}

bool speaker_is_live(speaker *out) {
    return SDL_AtomicGet(&out->device) != 0;
}

void speaker_lock(speaker *out) {
    SDL_LockMutex(out->lock);
}

void speaker_unlock(speaker *out) {
    SDL_UnlockMutex(out->lock);
}
