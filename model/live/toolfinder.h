// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/tool.h"
#include "model/live/device.h"

namespace nnscope {

/// A tool as a device has it.
struct FoundTool {
    const Tool* tool = nullptr;
    QString path;
    QStringList libraries{}; ///< The folders of those that lie beside it.
    QString library{}; ///< The path of Tool::library, if it has that.
    QString help{};
};

/// Looks for tools on a device, and asks each only once what it can do.
class ToolFinder {
public:
    /// `scratch` is a file that it may write.
    ToolFinder(Device& device, QString scratch, std::function<void(const QString&)> tell);

    /// Throws Error, which says where it looked and how to get one.
    FoundTool toolFor(const Configuration& configuration, const QString& modelFormat);

private:
    /// Throws Error.
    FoundTool examine(const QString& path);
    QStringList foldersWithLibraries(const QStringList& files);

    Device& m_device;
    QString m_scratch;
    std::function<void(const QString&)> m_tell;
    QMap<QString, FoundTool> m_usable; ///< This and the next are by path.
    QMap<QString, QString> m_whyUnusable;
};

} // namespace nnscope
