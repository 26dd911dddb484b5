// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/nodetable.h"
#include "tests/support/suite.h"

#include <map>
#include <random>

using namespace nnscope;

class TestNodeTable : public QObject {
    Q_OBJECT

private slots:
    void answersAsAPlainMapDoes_data()
    {
        QTest::addColumn<quint64>("step");
        QTest::newRow("counting up") << quint64(1);
        QTest::newRow("all with the same low bits") << (quint64(1) << 20);
    }

    void answersAsAPlainMapDoes()
    {
        QFETCH(quint64, step);
        std::mt19937 random(1);
        const auto table = std::make_unique<NodeTable>();
        std::map<Guid, Index> plain;
        for (Index round = 0; round < 50'000; ++round) {
            const Guid guid = random() % 1000 * step;
            const auto known = plain.find(guid);
            QCOMPARE(table->contains(guid), known != plain.end());
            QCOMPARE(table->indexOf(guid, Node::Workload), known != plain.end() ? known->second : Maybe<Index>());
            QCOMPARE(table->indexOf(guid, Node::Inference), std::nullopt);
            if (random() % 2 == 0) {
                table->erase(guid);
                plain.erase(guid);
            } else {
                Node& node = table->findOrAdd(guid);
                QCOMPARE(node.index, known != plain.end() ? known->second : Maybe<Index>());
                node.kind = Node::Workload;
                node.index = plain.emplace(guid, round).first->second;
            }
            QCOMPARE(table->size(), plain.size());
        }
        const std::vector<Guid> byAge = table->byAge([](const Node&) { return true; });
        QCOMPARE(byAge.size(), plain.size());
        QVERIFY(std::ranges::is_sorted(byAge, {}, [&](Guid guid) { return plain.at(guid); }));
    }
};

NNSCOPE_SUITE(TestNodeTable)
#include "tst_nodetable.moc"
