// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <memory>
#include <string_view>

namespace nnscope::onnxruntime {

/// One event as the file has it. The views last until the next is parsed.
struct EventText {
    std::string_view category;
    std::string_view name;
    std::uint64_t thread = 0;
    TimeRange span;
    std::string_view kind;
    std::string_view provider;
    std::string_view index;
    std::string_view inputs; ///< This and the next are JSON.
    std::string_view outputs;
    std::string_view parameterBytes;
    std::string_view parentName;
};

/// Parses one event at a time, so that neither the size of a file nor damage elsewhere in it matters.
class EventParser {
public:
    enum Outcome {
        Span,
        OtherPhase, ///< Tools that rewrite a trace add such events, for the names of threads.
        Damaged,
        Unfinished, ///< The text ends first.
    };

    struct Result {
        Outcome outcome = Damaged;
        std::size_t length = 0; ///< Of the text that the event takes.
        EventText event;
    };

    EventParser();
    ~EventParser();

    /// The event with whose brace the text begins.
    Result parse(std::string_view text);

private:
    Result parseJson(std::string_view json, std::size_t length);
    Result parseUnescaped(std::string_view text);

    struct Buffers;
    std::unique_ptr<Buffers> m_buffers;
};

} // namespace nnscope::onnxruntime
