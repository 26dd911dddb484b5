// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/onnxruntime/eventparser.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace nnscope::onnxruntime {

/// Finds the events in a profile's text, however that is laid out, and finds its way back after damage.
class EventScanner {
public:
    struct Flaws {
        std::int64_t damaged = 0;
        std::optional<std::uint64_t> firstDamage;
        bool isCutShort = false;
    };

    explicit EventScanner(std::function<void(const EventText&)> take)
        : m_take(std::move(take))
    {
    }

    /// The next bytes, cut anywhere.
    void feed(std::string_view text);

    /// The text ends here.
    Flaws finish();

private:
    void scan(bool isAtEnd);
    /// How much of the text is done with. It is 0 if that takes more text.
    std::size_t takeEvent(std::string_view text, std::uint64_t offset, bool canGrow);
    void endLoss();
    void passOver(char between, std::uint64_t offset);

    std::function<void(const EventText&)> m_take;
    EventParser m_parser;
    std::string m_pending;
    std::uint64_t m_offset = 0; ///< Of m_pending.
    std::optional<std::uint64_t> m_lostAt; ///< Where something else than events began.
    bool m_hasLineEnded = false;
    bool m_hasEvents = false;
    bool m_isClosed = false;
    Flaws m_flaws;
};

} // namespace nnscope::onnxruntime
