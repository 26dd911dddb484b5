// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QSettings>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestNetworkLabels : public QObject {
    Q_OBJECT

    /// Each network is a chain of the layers that its text names.
    static TracePtr chainsOf(const QStringList& networks)
    {
        ArmnnWriter writer;
        for (const QString& names : networks) {
            const NetworkId network = writer.addNetwork(std::nullopt);
            Maybe<LayerId> last{};
            for (const QString& name : names.split(u' ')) {
                const LayerId layer = writer.addLayer(network, std::nullopt, name);
                if (last)
                    writer.connectLayers(*last, layer);
                last = layer;
            }
        }
        return writer.snapshot();
    }

    static QString labelsOf(const Trace& trace)
    {
        QStringList labels;
        for (const Network& network : trace.networks)
            labels << network.label;
        return labels.join(u'|');
    }

private slots:
    void sayWhatTellsThemApart()
    {
        QCOMPARE(labelsOf(*chainsOf({u"image out"_s})), u"Network 1"_s);
        QCOMPARE(labelsOf(*chainsOf({u"image out"_s, u"audio out"_s})), u"Network 1 (image)|Network 2 (audio)"_s);
        QCOMPARE(labelsOf(*chainsOf({u"in boxes"_s, u"in words"_s})), u"Network 1 (boxes)|Network 2 (words)"_s);
        QCOMPARE(labelsOf(*chainsOf({u"in out"_s, u"in a out"_s})), u"Network 1 (2 layers)|Network 2 (3 layers)"_s);
        QCOMPARE(labelsOf(*chainsOf({u"in out"_s, u"in out"_s})), u"Network 1|Network 2"_s);
    }

    void aNameBelongsToItsFileAndModel()
    {
        QSettings().clear();
        const auto reopened = [](const QString& path, const QStringList& networks) {
            Document document;
            document.setInputs({path});
            showTrace(document, chainsOf(networks));
            return labelsOf(document.trace());
        };
        const QStringList two{u"image out"_s, u"audio out"_s};
        Document document;
        document.setInputs({u"/runs/a.bin"_s});
        showTrace(document, chainsOf(two));
        document.renameNetwork(NetworkId(1), u" Wake\nword "_s);
        document.update(chainsOf(two));
        waitForFigures(document);
        QCOMPARE(labelsOf(document.trace()), u"Network 1 (image)|Wake word"_s);
        QCOMPARE(document.trace().networks[1].displayName, u"Network 2"_s);
        QVERIFY(document.whyPartial().isEmpty());

        QCOMPARE(reopened(u"/runs/a.bin"_s, two), u"Network 1 (image)|Wake word"_s);
        QCOMPARE(reopened(u"/runs/b.bin"_s, two), u"Network 1 (image)|Network 2 (audio)"_s);
        QCOMPARE(reopened(u"/runs/a.bin"_s, {u"image out"_s, u"text out"_s}), u"Network 1 (image)|Network 2 (text)"_s);

        document.renameNetwork(NetworkId(1), {});
        waitForFigures(document);
        QCOMPARE(labelsOf(document.trace()), u"Network 1 (image)|Network 2 (audio)"_s);
        QVERIFY(QSettings().allKeys().isEmpty());
    }
};

NNSCOPE_SUITE(TestNetworkLabels)
#include "tst_networklabels.moc"
