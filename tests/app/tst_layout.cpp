// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/sourcetext.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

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
        Sources sources;
        for (const QString& top : {u"decoder"_s, u"model"_s, u"views"_s, u"app"_s}) {
            for (const QString& path : sourceFilesIn(top).filter(QRegularExpression(u"\\.(h|cpp)$"_s)))
                sources[path] = sourceText(path);
        }
        return sources;
    }

    /// Each include of a folder that comes later in the order than the file's own.
    static QStringList backwardIncludes(const Sources& sources)
    {
        static const QStringList order =
            u"decoder model/base model/text model/files model/jobs model/trace model/formats "
            "model/analysis model/report model/document model/live views/common views/charts views/graph "
            "views/timeline "
            "views/inspector views/export views/panels views/compare views/trend views/page app/relay app/commands "
            "app/live app/window app"_s.split(u' ');
        const auto rankOf = [](const QString& path) {
            return order.indexOf(path.section(u'/', 0, -2).section(u'/', 0, 1));
        };
        static const QRegularExpression include(u"#include \"(\\w+/[^\"]+)\""_s);
        QStringList backward;
        for (const auto& [path, text] : sources.asKeyValueRange()) {
            for (const QRegularExpressionMatch& match : include.globalMatch(text)) {
                if (rankOf(match.captured(1)) > rankOf(path) || rankOf(match.captured(1)) < 0)
                    backward << path + u": "_s + match.captured(1);
            }
        }
        return backward;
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
        QCOMPARE(backwardIncludes(sources), QStringList());

        sources[u"model/trace/trace.h"_s] += u"#include \"model/analysis/statistics.h\""_s;
        QCOMPARE(backwardIncludes(sources).size(), 1);
    }

    void onlyArmnnsReadersNameItsBackends()
    {
        QStringList files = filesWith(u"CpuRef|CpuAcc|GpuAcc"_s);
        QVERIFY(files.removeIf([](const QString& path) { return path.contains(u"armnn"); }) > 0);
        // Its recipes, and its samples.
        QCOMPARE(files, (QStringList{u"app/window/samples.cpp"_s, u"app/window/startpage.cpp"_s}));
    }

    void onlyTheTableIncludesAReader()
    {
        QStringList files = filesWith(u"#include \"model/formats/(?!companion|join)\\w+/"_s);
        // Readers may build on each other, and a live connection is always to Arm NN.
        const QRegularExpression exempt(u"^model/formats/\\w+/|/armnn/|/live/"_s);
        files.removeIf([&](const QString& path) { return path.contains(exempt); });
        QCOMPARE(files, QStringList{u"model/formats/formats.cpp"_s});
    }
};

NNSCOPE_SUITE(TestLayout)
#include "tst_layout.moc"
