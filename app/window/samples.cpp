// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/samples.h"

#include "model/files/installation.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::vector<Sample> bundledSamples()
{
    const QString blazeFace = installedFile(u"samples/blazeface-neon.23.08-aarch64"_s);
    const QString small = installedFile(u"samples/small-int8"_s);
    const QString fallback = installedFile(u"samples/neon-fallback.23.08-aarch64"_s);
    const QString residual = installedFile(u"samples/residual"_s);
    const QString partitions = installedFile(u"samples/executorch/partitions.xnnpack"_s);
    return {
        {u"SSD MobileNet V3"_s,
         u"A capture of 473 layers on CpuRef"_s,
         {installedFile(u"samples/ssd-mobilenet-v3.20.08.bin"_s)}},
        {u"BlazeFace on Neon"_s,
         u"With kernels and shapes. Made under emulation: the times are not those of hardware"_s,
         {blazeFace + u".bin"_s, blazeFace + u".json"_s}},
        {u"A small int8 network with its model"_s,
         u"With each layer's work, what it could win, and the model's memory"_s,
         {small + u".23.08.bin"_s, small + u".23.08.json"_s, small + u".tflite"_s}},
        {.title = u"The small network in LiteRT"_s,
         .paths = {installedFile(u"samples/litert/small-int8.builtin.txt"_s), small + u".tflite"_s}},
        {.title = u"A residual network, before a change"_s,
         .paths = {residual + u".23.08.bin"_s, residual + u".23.08.json"_s}},
        {.title = u"The residual network, after the change"_s, .paths = {residual + u"-slower.23.08.bin"_s}},
        {.title = u"A layer that falls back to CpuRef"_s, .paths = {fallback + u".bin"_s, fallback + u".log"_s}},
        {.title = u"A recording of a busy device"_s, .paths = {installedFile(u"samples/loaded-half-way.20.08.bin"_s)}},
        {.title = u"Three partitions in ExecuTorch"_s,
         .paths = {partitions + u".etdp"_s, partitions + u".pte"_s, partitions + u".etrecord"_s}},
    };
}

} // namespace nnscope
