#include "demo/seed/catalogue.hpp"

namespace demo {

std::vector<Firm> firms() {
  using enum Category;
  const auto abroad = [](Words name, Category category, const char* city, const char* country) {
    return Firm{name, category, city, country, Currency::usd};
  };
  const auto on_hold = [](Firm firm) {
    firm.status = SupplierStatus::on_hold;
    return firm;
  };
  return {
      {{"Dolmaru Bolt", "돌마루볼트"}, fasteners, "Busan"},
      {{"Soenarae Fasteners", "쇠나래화스너"}, fasteners, "Siheung"},
      {{"Maedeup Precision", "매듭정밀"}, fasteners, "Daegu"},
      on_hold({{"Jomteo Screw", "좀터나사"}, fasteners, "Gimpo"}),
      {{"Gulleong Bearing", "굴렁베어링"}, bearings, "Changwon"},
      {{"Dolsaem Motion", "돌샘모션"}, bearings, "Ansan"},
      abroad({"Kazemaru Bearing", "카제마루베어링"}, bearings, "Osaka", "Japan"),
      {{"Mulmagi Seal", "물막이씰"}, seals, "Gimhae"},
      {{"Teumsae Rubber", "틈새고무"}, seals, "Yangsan"},
      abroad({"Larkmere Sealing", "라크미어실링"}, seals, "Houston", "United States"),
      {{"Mulgoru Valve", "물고루밸브"}, piping, "Busan"},
      {{"Ieumteo Fittings", "이음터피팅"}, piping, "Gimhae"},
      {{"Yeoulmok Piping", "여울목배관"}, piping, "Ulsan"},
      abroad({"Lanqiao Flow", "란차오플로우"}, piping, "Wenzhou", "China"),
      {{"Soebit Steel", "쇠빛철강"}, steel, "Pohang"},
      {{"Moruteo Metals", "모루터금속"}, steel, "Dangjin"},
      {{"Damgeum Special Steel", "담금특수강"}, steel, "Changwon"},
      {{"Soenmul Foundry", "쇳물주조"}, castings, "Goryeong"},
      {{"Geopujip Casting", "거푸집정밀주조"}, castings, "Miryang"},
      {{"Pulmugol Metalworks", "풀무골주물"}, castings, "Incheon"},
      abroad({"Song Lua Foundry", "송루아주조"}, castings, "Hai Phong", "Vietnam"),
      on_hold({{"Bulgama Casting", "불가마주조"}, castings, "Jinhae"}),
      {{"Beongaetgil Electric", "번갯길전기"}, electrical, "Cheongju"},
      {{"Maemdol Electric", "맴돌전기"}, electrical, "Anyang"},
      abroad({"Voltmere Electric", "볼트미어전기"}, electrical, "Taichung", "Taiwan"),
      {{"Nalbyeori Supply", "날벼리산업"}, consumables, "Daegu"},
      {{"Gongguteo Trading", "공구터상사"}, consumables, "Seoul"},
      {{"Gamssam Packaging", "감쌈포장"}, packaging, "Gyeongju"},
      {{"Namugyeol Pack", "나무결팩"}, packaging, "Hwaseong"},
  };
}

}  // namespace demo
