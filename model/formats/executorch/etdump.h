// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/wholefile.h"

#include <deque>

namespace nnscope::executorch {

struct Event {
    enum Sort : std::uint8_t {
        Kernel,
        Call, ///< Of a delegate.
        Step, ///< Inside one.
        Other,
        Inference,
        EndOfBlock,
    };

    std::uint64_t start = 0; ///< In ticks, as is the next.
    std::uint64_t end = 0;
    Index instruction = 0; ///< As from instructionNumber(). Inferences have none.
    Index name : 24 = 0; ///< Into Dump::names.
    Sort sort : 8 = EndOfBlock;
};

/// The timed events of an ETDump as they ended, so each comes after those inside it. A kernel is one event.
struct Dump {
    std::deque<Event> events;
    std::vector<QString> names;
    bool hasSecondDump = false; ///< Another follows in the file.
};

/// The name of a kernel that records none of its own.
inline const QString NamelessKernel = QStringLiteral("OPERATOR_CALL");

/// Of the progress, for parsing. The rest is for making a trace.
constexpr double ShareOfParsing = 0.8;

bool isDump(const QByteArray& beginning);

/// Throws Error with the rest of a sentence about the file. If stopped, it has the blocks so far.
Dump parseDump(QByteArrayView bytes, const std::function<void(std::int64_t)>& passed, const ReadingTerms& terms);

} // namespace nnscope::executorch
