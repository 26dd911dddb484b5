// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QRegularExpression>
#include <QStringDecoder>
#include <QStringEncoder>

namespace nnscope {

/// Turns text as it was saved into UTF-8, piece by piece. It is that already, unless a byte order mark says otherwise.
class TextDecoder {
public:
    explicit TextDecoder(QByteArrayView beginning)
        : m_decoder(QStringConverter::encodingForData(beginning).value_or(QStringConverter::Utf8))
    {
    }

    QByteArray operator()(QByteArrayView bytes) { return m_encoder(QString(m_decoder(bytes))); }

private:
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringEncoder::Utf8};
};

/// Without the escape sequences by which a program colours a terminal.
inline QString withoutColours(QString text)
{
    static const QRegularExpression colour(QStringLiteral("\x1b\\[[0-?]*[@-~]"));
    return text.remove(colour);
}

} // namespace nnscope
