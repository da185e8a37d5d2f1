#include "protocol/loss_meter.h"

// About seven seconds of memory, so that a lucky streak does not pass for a clean link. One loss
// alone counts for three seconds.
static const float weight = 0.005F;
static const float some_loss = 0.003F;
static const float heavy_loss = 0.12F;

uint32_t loss_meter_count(LossMeter *meter, uint32_t sequence) {
    const uint32_t lost =
        meter->has_started ? (sequence - meter->last_sequence - 1) & SEQUENCE_MASK : 0;
    for (uint32_t i = 0; i < lost; i++) {
        meter->share += (1 - meter->share) * weight;
    }
    // Resting at zero keeps a long clean run out of slow subnormal numbers.
    meter->share = meter->share < 1e-6F ? 0 : meter->share * (1 - weight);
    meter->has_started = true;
    meter->last_sequence = sequence;
    return lost + 1;
}

LossLevel loss_meter_level(const LossMeter *meter) {
    return (LossLevel)((meter->share > some_loss) + (meter->share > heavy_loss));
}
