// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/configuration.h"
#include "model/trace/model.h"

#include <QMap>

namespace nnscope {

/// What a tool is to do.
struct ToolJob {
    const Configuration& configuration;
    const Model& model;
    QString modelFile; ///< On the device.
    QString library; ///< The path of Tool::library there, if it was found.
    QString help; ///< What its `--help` printed.
    int inferences = 0; ///< With the first, which warms up.
    int mostSeconds = 0; ///< For which it may print nothing.
    bool streams = true; ///< Otherwise its output is all that there is of the profile.

    /// Whether the help has an option such as `--iterations`.
    bool offers(const QString& option) const;

    /// Those of the arguments whose options are offered.
    QStringList offered(QStringList arguments) const;

    enum Need { ForVariation, Always };

    /// Returns the argument. Throws Error unless its option is offered.
    QString required(const QString& argument, Need need = ForVariation) const;
};

/// A runtime's own program for running a model: one row of the table of tools.
struct Tool {
    QString name; ///< Its file's name ends in this.
    QString modelFormat;
    QString sign; ///< An option that no other tool's help has.
    QStringList folders; ///< Patterns for where boards keep it, beside the PATH.
    QString howToGet; ///< A sentence.
    QString library{}; ///< One that it may be told to load, and where else than beside the tool that may lie.
    QStringList libraryFolders{};

    QString streamFailure{}; ///< What it prints when it fails because it cannot stream as fast as it runs.

    /// Its own words for backends, each with the names that those have in a run. Any other word is a backend's name.
    QMap<QString, QStringList> backends{};
    QStringList exampleBackends{};

    /// Throws Error if it cannot do what the configuration asks.
    QStringList (*arguments)(const ToolJob& job) = nullptr;

    /// For a command line of it that never connected: a sentence on what is missing.
    QString (*whyNoStream)(const QString& commandLine) = nullptr;
};

/// Where any tool may lie.
inline const QStringList UsualToolFolders{QStringLiteral("/opt/armnn"), QStringLiteral("/opt/armnn/*"),
                                          QStringLiteral("/data/local/tmp")};

} // namespace nnscope
