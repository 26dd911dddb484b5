// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <string>
#include <vector>

namespace nnscope::litert {

/// Turns the protobuf text that the tool logs, for want of an output file, into the bytes that the file would hold.
class ProtoText {
public:
    /// Where the text begins in this line, or -1.
    static qsizetype openingIn(const QString& line);

    /// False if the line is not its own.
    bool read(const QString& line);

    bool isOpen() const { return m_open.size() > 1; }

    /// What has been read, without a row that is not whole.
    std::string finish();

private:
    struct Message {
        QString key;
        std::string bytes;
    };

    std::uint32_t numberOf(const QString& key) const;
    void close();

    std::vector<Message> m_open{1};
};

} // namespace nnscope::litert
