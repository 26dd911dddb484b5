// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The rules of docs/architecture.md, held against the source.
class TestLayout : public QObject {
    Q_OBJECT

    using Sources = QMap<QString, QString>;

    static Sources productSources()
    {
        const QDir root(QString::fromUtf8(NNSCOPE_SOURCE_DIR));
        Sources sources;
        for (const QString& top : {u"decoder"_s, u"model"_s, u"views"_s, u"app"_s}) {
            QDirIterator file(root.filePath(top), {u"*.h"_s, u"*.cpp"_s}, QDir::Files, QDirIterator::Subdirectories);
            while (file.hasNext()) {
                const QString path = file.next();
                sources[root.relativeFilePath(path)] = QString::fromUtf8(readFile(path));
            }
        }
        return sources;
    }

    /// What lies deeper than `model/readers` is part of that.
    static QString folderOf(const QString& path) { return path.section(u'/', 0, -2).section(u'/', 0, 1); }

    /// The folders that are on a cycle of includes, or lead to one.
    static QStringList tangledFolders(const Sources& sources)
    {
        static const QRegularExpression include(u"#include \"(\\w+/[^\"]+)\""_s);
        QMap<QString, QSet<QString>> uses;
        for (const auto& [path, text] : sources.asKeyValueRange()) {
            for (const QRegularExpressionMatch& match : include.globalMatch(text))
                uses[folderOf(path)] << folderOf(match.captured(1));
            uses[folderOf(path)].remove(folderOf(path));
        }
        for (qsizetype round = uses.size(); round > 0; --round) {
            const QStringList left = uses.keys();
            for (const QString& folder : left) {
                if (!uses[folder].intersects({left.begin(), left.end()}))
                    uses.remove(folder);
            }
        }
        return uses.keys();
    }

    static QStringList filesWith(const QString& pattern)
    {
        const QRegularExpression expression(pattern);
        Sources sources = productSources();
        sources.removeIf([&](Sources::iterator file) { return !file->contains(expression); });
        return sources.keys();
    }

private slots:
    void dependenciesRunOneWay()
    {
        Sources sources = productSources();
        QCOMPARE(tangledFolders(sources), QStringList());

        sources[u"model/trace/trace.h"_s] += u"#include \"model/analysis/statistics.h\""_s;
        QVERIFY(tangledFolders(sources).contains(u"model/trace"_s));
    }

    void onlyArmnnsReadersNameItsBackends()
    {
        QStringList files = filesWith(u"CpuRef|CpuAcc|GpuAcc"_s);
        QVERIFY(files.removeIf([](const QString& path) { return path.contains(u"armnn"); }) > 0);
        // Its recipes, and its samples.
        QCOMPARE(files, (QStringList{u"app/window/installedfiles.cpp"_s, u"app/window/startpage.cpp"_s}));
    }

    void onlyTheTableIncludesAReader()
    {
        QStringList files = filesWith(u"#include \"model/readers/\\w+/"_s);
        // Readers may build on each other, and a live connection is always to Arm NN.
        const QRegularExpression exempt(u"^model/readers/\\w+/|/armnn/|/live/"_s);
        files.removeIf([&](const QString& path) { return path.contains(exempt); });
        QCOMPARE(files, QStringList{u"model/readers/formats.cpp"_s});
    }
};

NNSCOPE_SUITE(TestLayout)
#include "tst_layout.moc"
