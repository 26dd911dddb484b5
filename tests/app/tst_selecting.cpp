// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/workspace.h"
#include "model/formats/inputs.h"
#include "tests/app/sourcetext.h"
#include "tests/support/fixtures.h"
#include "tests/support/streamwriter.h"
#include "tests/support/suite.h"
#include "views/inspector/inspector.h"

#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QTest>
#include <QTextBrowser>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// Whatever an input lacks, every view copes with each thing in it. The sanitizers see what does not crash by itself.
class TestSelecting : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    Document m_document;
    std::unique_ptr<Workspace> m_workspace;

    QString inspectorText() const
    {
        const auto* inspector = m_workspace->findChild<Inspector*>();
        do
            QCoreApplication::processEvents(QEventLoop::AllEvents, 1);
        while (inspector->isBusy());
        QStringList texts;
        for (const QTextBrowser* facts : inspector->findChildren<QTextBrowser*>())
            texts << facts->toPlainText();
        return texts.join(u' ');
    }

    /// It lacks some of its first packets or lines, which say what the others are about, and ends early.
    static QByteArray damaged(const QByteArray& whole, bool isCapture, QRandomGenerator& random)
    {
        QByteArrayList pieces = isCapture ? packetsOf(whole) : whole.split('\n');
        for (int lost = 0; lost < 2 && pieces.size() > 3; ++lost)
            pieces.removeAt(random.bounded(2, int(std::min<qsizetype>(pieces.size(), isCapture ? 7 : 200))));
        const QByteArray rest = isCapture ? pieces.join() : pieces.join('\n');
        return rest.first(rest.size() - random.bounded(rest.size() / 4 + 1));
    }

    static std::vector<Selected> oneOfEachKind(const Trace& trace, QRandomGenerator& random)
    {
        std::vector<Selected> things;
        const auto add = [&](std::size_t count, const auto& make) {
            if (count > 0)
                things.push_back(make(random.bounded(Index(count))));
        };
        add(trace.networks.size(), [](Index id) { return Selected::ofNetwork(NetworkId(id)); });
        add(trace.layers.size(), [&](Index id) { return Selected::ofLayer(trace, LayerId(id)); });
        add(trace.workloads.size(), [&](Index id) { return Selected::ofWorkload(trace, WorkloadId(id)); });
        add(trace.inferences.size(), [&](Index id) { return Selected::ofInference(trace, InferenceId(id)); });
        add(trace.others.size(), [](Index id) { return Selected{.other = id}; });
        // One execution for each set of things that an execution can lack.
        std::map<std::array<bool, 4>, std::vector<Selected>> executions;
        for (ExecutionId id{}; id < trace.executions.size(); ++id) {
            const Selected each = Selected::ofExecution(trace, id);
            executions[{!each.network, !each.layer, !each.workload, !each.inference}].push_back(each);
        }
        for (const auto& entry : executions)
            add(entry.second.size(), [&](Index id) { return entry.second[id]; });
        return things;
    }

    void selectEachKindIn(const QString& path, QRandomGenerator& random)
    {
        TracePtr trace;
        if (!refusalOf([&] { trace = readInputs({path}); }).isEmpty())
            return;
        showTrace(m_document, trace);
        for (const Selected& thing : oneOfEachKind(m_document.trace(), random)) {
            m_document.selection().select(thing);
            emit m_document.selection().requested(Request::Show, nullptr);
            QVERIFY(!inspectorText().trimmed().isEmpty());
            QCOMPARE(m_document.selection().current(), thing);
        }
    }

private slots:
    void initTestCase()
    {
        m_workspace = std::make_unique<Workspace>(m_document);
        m_workspace->resize(1100, 650);
        m_workspace->show();
    }

    void cleanupTestCase() { m_workspace.reset(); }

    void everyKindOfThingInEveryInput_data()
    {
        QTest::addColumn<QString>("path");
        QStringList paths = sourceFilesIn(u"tests/data"_s) + sourceFilesIn(u"resources/samples"_s);
        paths.removeIf([](const QString& path) { return path.startsWith(u"tests/data/expected/"); });
        paths.sort();
        QVERIFY(paths.size() > 50);
        for (const QString& path : paths)
            QTest::newRow(qPrintable(path.section(u'/', -2))) << inSource(path);
    }

    void everyKindOfThingInEveryInput()
    {
        QFETCH(const QString, path);
        const QByteArray whole = readFile(path);
        QRandomGenerator random(quint32(whole.size()));
        selectEachKindIn(path, random);
        const QString copy = m_folder.filePath(QFileInfo(path).fileName());
        writeFile(copy, damaged(whole, path.endsWith(u".bin"), random));
        selectEachKindIn(copy, random);
    }

    void anExecutionWithoutALayerShowsWhatIsKnown()
    {
        showTrace(m_document, loadTrace("cases/no-structure.bin"));
        m_document.selection().select(Selected::ofExecution(m_document.trace(), ExecutionId(40)));
        QCOMPARE(m_document.selection().current().layer, std::nullopt);
        const QString text = inspectorText();
        for (const QString& part : {u"Start of life"_s, u"End of life"_s, u"Thread"_s, u"does not say which layer"_s})
            QVERIFY2(text.contains(part), qPrintable(text));
        QVERIFY(!m_document.trace().whyNo(Content::LayerTimes).contains(u"no timeline"));
    }
};

NNSCOPE_SUITE(TestSelecting)
#include "tst_selecting.moc"
