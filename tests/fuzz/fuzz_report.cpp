// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/findings.h"
#include "model/readers/armnn/report/reportfile.h"

#include <QBuffer>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    try {
        if (const nnscope::TracePtr trace = nnscope::readReport(buffer))
            nnscope::findingsOf(*nnscope::computeStatistics(trace));
    } catch (const nnscope::Error&) {
        // A refusal with a message is a right answer.
    }
    return 0;
}
