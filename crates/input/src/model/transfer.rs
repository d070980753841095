//! Lets an [`Input`](crate::Input) leave a worker. The decoder's types are serialised by name.

pub(crate) mod target {
    use gfxlens_decoder::Target;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(target: &Option<Target>, to: S) -> Result<S::Ok, S::Error> {
        target.map(|target| (target.cpu().name(), target.mattr())).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Target>, D::Error> {
        let Some((mcpu, mattr)) = Option::<(String, String)>::deserialize(from)? else {
            return Ok(None);
        };
        let (target, _) = Target::parse(&mcpu, &mattr).map_err(Error::custom)?;
        Ok(Some(target))
    }
}

pub(crate) mod cpu {
    use gfxlens_decoder::{Cpu, Target};
    use serde::{Deserializer, Serializer};

    pub fn serialize<S: Serializer>(cpu: &Option<Cpu>, to: S) -> Result<S::Ok, S::Error> {
        super::target::serialize(&cpu.map(Target::new), to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Cpu>, D::Error> {
        Ok(super::target::deserialize(from)?.map(Target::cpu))
    }
}
