// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QVariantMap>

namespace nnscope {

/// What the user calls the networks of one file. It is kept in the settings, so that nothing is written beside the
/// file.
class NetworkNames {
public:
    /// For a trace without a file. Its names are not kept.
    NetworkNames() = default;
    explicit NetworkNames(const QString& path);

    bool isEmpty() const { return m_names.isEmpty(); }

    /// An empty name gives the network its own label back.
    void rename(const Trace& trace, NetworkId network, const QString& name);

    /// A copy whose labels are the names, where there are any. It costs as much as the structure.
    TracePtr appliedTo(const Trace& trace) const;

private:
    QString m_setting;
    QVariantMap m_names;
};

} // namespace nnscope
