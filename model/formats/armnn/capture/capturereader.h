// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/streamdecoder.h"
#include "model/formats/armnn/capture/streamclock.h"
#include "model/trace/trace.h"

namespace nnscope {

/// Makes a Trace of the bytes of one Arm NN stream. Nothing in them makes it throw: damage, a limit or lack of memory
/// become problems of the trace, which keeps what came before. For one thread.
class CaptureReader {
public:
    /// The general path gives the same result, and is there to prove that.
    enum Path { FastPath, GeneralPathOnly };

    explicit CaptureReader(Path path = FastPath);
    ~CaptureReader();

    /// Before the first bytes.
    void setPurpose(Purpose purpose);

    void feed(decoder::Bytes bytes);

    /// Whether further bytes would be ignored.
    bool hasStopped() const;

    /// How far the reading has come.
    struct Mark {
        Nanos latest = 0;
        std::size_t inferences = 0;
        std::size_t executions = 0;
    };
    Mark mark() const;

    /// Turns the runtime's timestamps into the trace's times.
    StreamClock& clock();

    /// What has been read, while more is expected.
    std::shared_ptr<Trace> snapshot();

    /// What has been read, with whatever is missing named as a problem. More may still be fed afterwards.
    std::shared_ptr<Trace> finalSnapshot();

private:
    class Handler;
    std::unique_ptr<Handler> m_handler;
};

} // namespace nnscope
