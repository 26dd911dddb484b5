// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <stdexcept>

namespace nnscope {

/// An input that cannot be used or an output that cannot be written. The message is for the user and names the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message)
        : std::runtime_error(message.toStdString())
    {
    }

    QString message() const { return QString::fromUtf8(what()); }
};

/// The input goes past one of the limits in limits.h. What was read before it is still good.
class LimitError : public Error {
public:
    using Error::Error;
};

} // namespace nnscope
