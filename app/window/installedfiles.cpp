// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/installedfiles.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace nnscope {

std::vector<Sample> bundledSamples()
{
    const QString blazeFace = installedFile(u"samples/blazeface-neon.23.08-aarch64"_s);
    const QString small = installedFile(u"samples/small-int8"_s);
    return {
        {u"SSD MobileNet V3"_s,
         u"A capture of 473 layers on CpuRef"_s,
         {installedFile(u"samples/ssd-mobilenet-v3.20.08.bin"_s)}},
        {u"BlazeFace on Neon"_s,
         u"With kernels and shapes. Recorded under emulation: the times are not those of hardware"_s,
         {blazeFace + u".bin"_s, blazeFace + u".json"_s}},
        {u"A small int8 network with its model"_s,
         u"With each layer's work, what it could win, and the model's memory"_s,
         {small + u".23.08.bin"_s, small + u".23.08.json"_s, small + u".tflite"_s}},
    };
}

QString installedFile(const QString& name)
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + u"/../share/nnscope/"_s + name);
}

} // namespace nnscope
