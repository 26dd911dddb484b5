// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QRegularExpression>
#include <QStringDecoder>

namespace nnscope {

/// For text that begins with these bytes: UTF-8, unless a byte order mark says otherwise.
inline QStringDecoder decoderFor(QByteArrayView beginning)
{
    return QStringDecoder(QStringConverter::encodingForData(beginning).value_or(QStringConverter::Utf8));
}

inline QString decodedText(QByteArrayView bytes)
{
    return decoderFor(bytes)(bytes);
}

/// Without the escape sequences by which a program colours a terminal.
inline QString withoutColours(QString text)
{
    static const QRegularExpression colour(QStringLiteral("\x1b\\[[0-?]*[@-~]"));
    return text.remove(colour);
}

} // namespace nnscope
